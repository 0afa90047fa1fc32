import threading
import time


def test_the_thread_that_acks_passes_the_writers_that_wait(company):
    store, order = company.home.store, []

    def write(name):
        if name == "ack":
            store.put_this_thread_first()
        with store.write():
            order.append(name)
            time.sleep(0.02)

    writers = [threading.Thread(target=write, args=(x,)) for x in (*["worker"] * 10, "ack")]
    with store.write():
        for each in writers:
            each.start()
        time.sleep(0.3)
    for each in writers:
        each.join()

    assert order.index("ack") <= 2

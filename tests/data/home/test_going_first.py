import threading
import time

from tests.support.http import wait_for


def test_the_thread_that_acks_passes_the_writers_that_wait(company):
    store, order = company.home.store, []

    def write(name):
        if name == "ack":
            store.put_this_thread_first()
        with store.write():
            order.append(name)
            time.sleep(0.02)

    with store.write():
        for name in (*["worker"] * 10, "ack"):
            threading.Thread(target=write, args=(name,)).start()
        time.sleep(0.3)

    wait_for(lambda: len(order) == 11)
    assert order.index("ack") <= 2

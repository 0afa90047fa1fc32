MON = "2026-07-06"


def staff(company):
    return {row["email"].partition("@")[0]: row for row in company.export("employees")}


def test_a_known_name_at_a_new_address_is_hrs_to_settle(company, odoo, linked):
    odoo.hire("pat.part", "Pat Part", days=7)
    odoo.hire("ned.two", "Ned York", days=9)
    linked.sync()
    assert len(staff(company)) == 8 and company.left("pat") is None

    linked.settle(f"odoo:{odoo.people['pat.part']}", "pat")
    linked.settle(f"odoo:{odoo.people['ned.two']}", "new")

    assert (staff(company)["pat.part"]["employee_id"], company.left("pat")) == ("pat", 7)
    assert (company.left("ned"), company.left(staff(company)["ned.two"]["employee_id"])) == (
        None,
        9,
    )
    assert linked.questions() == {} and not linked.sync().changes_anything


def test_a_leavers_address_does_not_bring_their_records_with_it(company, odoo, linked):
    odoo.change("ann", active=False)
    odoo.hire("next", "Anne Other", work_email="ann@example.com", days=5)
    linked.sync()

    linked.settle(f"odoo:{odoo.people['next']}", "new")

    newcomer = f"odoo-{odoo.people['next']}"
    assert company.left(newcomer) == 5
    assert company.sql("SELECT name, end_date FROM employees WHERE employee_id = 'ann'") == [
        ("Ann Ash", "2026-06-14")
    ]


def test_a_record_typed_over_with_someone_else_waits_for_hr(company, odoo, linked):
    company.take("ann", "2026-06-08")
    linked.sync()
    odoo.change("ann", name="Zoe Zed", work_email="zoe@example.com")
    linked.sync()
    assert "zoe" not in staff(company)

    linked.settle("ann:zoe@example.com", "another")
    linked.sync()

    assert staff(company)["zoe"]["employee_id"] == "ann"
    assert staff(company)["ann"]["end_date"] is not None
    assert linked.conflicts() == []


def test_faulty_records_hold_up_nobody_else(company, odoo, linked):
    odoo.hire("one", "Twin One", work_email="twin@example.com")
    odoo.hire("two", "Twin Two", work_email="twin@example.com")
    odoo.hire("undated", "Una Dated", contract_date_start=False)
    odoo.hire("nobody", "No Address", work_email=False)
    odoo.hire("zoe", "Zoe Zed", manager="undated")
    odoo.change("boss", parent_id=odoo.people["ann"])

    linked.sync()

    assert len(staff(company)) == 9 and staff(company)["zoe"]["manager_id"] is None
    said = "\n".join(linked.conflicts())
    assert said.count("same work email") == 2
    assert "Una Dated: I cannot add them without a hire date" in said and "loop" in said
    assert "no work email: No Address" in linked.state.notes[0]["en"]


def test_a_key_that_may_not_read_contracts_still_syncs_known_people(company, backend, unconfirmed):
    backend[0].hidden.add("hr.version")

    unconfirmed.start()

    assert company.left("ann") == 20


def test_leave_is_not_cancelled_because_its_type_has_a_new_name(company, odoo, linked):
    company.take("ann", MON)
    linked.sync()
    odoo.call(
        "hr.leave.type", "write", ids=[odoo.leave_type("Annual leave")], vals={"name": "Rest"}
    )
    linked.sync()
    assert linked.days_off("ann") == ["07-06"] and '"Rest"' in linked.conflicts()[0]

    linked.settle("Rest", "annual")

    assert (company.left("ann"), linked.conflicts(), linked.news()) == (19, [], {})


def test_hr_says_what_a_type_that_odoo_lacks_is_entered_as(company, odoo, linked):
    odoo.call(
        "hr.leave.type", "write", ids=[odoo.leave_type("Sick leave")], vals={"name": "Off ill"}
    )
    company.request("ann", "2026-06-15", leave_type="sick")
    linked.sync()
    assert list(linked.questions()["sick"].options) == ["Off ill", "ignore"]

    linked.settle("sick", "Off ill")

    assert (odoo.leave("ann"), company.batch()) == (["06-15..06-15 1"], None)

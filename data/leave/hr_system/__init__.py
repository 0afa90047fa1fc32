"""Leave on its way to the HR system and to payroll."""

"""What falls due with nobody clicking.

A job is a function marked with `schedule.job`, in any module here. Every module is found by itself.
"""

"""Proves an exercise sound: right answers pass, wrong ones fail, and small faults put into the reference are caught."""

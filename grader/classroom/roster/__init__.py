"""The teacher's gradebook: who is in the class, and which row is whose."""

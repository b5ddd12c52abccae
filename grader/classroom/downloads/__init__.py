"""From a platform's download to each student's Submission. Nothing is ever unpacked onto the disk.

archives (the files) -> platforms (whose they are) -> download (one Handin each) -> unpacking (their code)
"""

"""From a platform's download to each student's code. Nothing is ever unpacked onto the disk.

archives (the files) -> platforms (whose they are) -> source (one Handin each) -> code_files -> versions
"""

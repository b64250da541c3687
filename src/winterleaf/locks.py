"""The lock that keeps a process from undoing its own SQLite locks."""

import os
import threading

# Held for every transaction, and whenever a file that may be a database is opened in another way:
# POSIX drops all of a process's locks on a file when any descriptor of that file is closed.
#
# A fork waits for it too. No connection outlives its transaction, so a child never inherits an open
# database, which SQLite does not allow, or a lock that nobody will release.
databases = threading.RLock()
os.register_at_fork(
    before=databases.acquire, after_in_parent=databases.release, after_in_child=databases.release
)

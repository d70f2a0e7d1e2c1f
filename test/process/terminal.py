"""Runs a command on a pseudoterminal, which Node cannot create, and exits with its exit code.

Standard input and output are relayed. The end of standard input hangs up the terminal.
"""

import os
import pty
import select
import sys

pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])

try:
    while True:
        source = select.select([0, terminal], [], [])[0][0]
        data = os.read(source, 65536)
        if not data:
            break
        os.write(terminal if source == 0 else 1, data)
except OSError:  # Linux reports EIO after the command exits.
    pass
os.close(terminal)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))

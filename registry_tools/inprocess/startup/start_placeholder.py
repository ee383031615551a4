"""`python -I -S start_placeholder.py SOCKET LAYER` is started in place of a warm run.

It hands its environment and its streams to a fork of the warm process, and ends as that fork does.
"""

import os
import signal
import socket
import sys

if __name__ == "__main__":
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    ours, theirs = socket.socketpair()
    with theirs, socket.socket(fileno=int(sys.argv[1])) as channel:
        handed = [theirs.fileno(), os.open("/proc/self/environ", os.O_RDONLY), 0, 1, 2]
        socket.send_fds(channel, [os.fsencode(sys.argv[2])], handed)
    answers = ours.makefile()
    keeper = int(answers.readline())
    signal.signal(signal.SIGTERM, lambda number, _: os.kill(keeper, number))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    status = int(answers.readline())
    sys.exit(status if status >= 0 else 128 - status)

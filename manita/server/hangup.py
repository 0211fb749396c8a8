"""Stopping cleanly when the terminal is closed."""

import os
import signal
import sys
import threading


def stop_cleanly() -> None:
    """Answer SIGHUP with SIGTERM, unless nohup has said to ignore it. Call this before any thread.

    A terminal hangs up on the workers and the helpers too. They inherit the blocking of the signal,
    and so live until this process stops them in its usual order.
    """
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return

    def wait() -> None:
        signal.sigwait({signal.SIGHUP})
        os.kill(os.getpid(), signal.SIGTERM)

    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    threading.Thread(target=wait, daemon=True).start()

"""A shell starts a background job with Ctrl-C ignored, and the tests that send one would hang."""

import signal

signal.signal(signal.SIGINT, signal.default_int_handler)

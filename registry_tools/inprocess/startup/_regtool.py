"""`inprocess` under a name of its own, so that nothing else of regtool is imported with it."""

import os
import sys

_HERE = os.path.dirname(os.path.realpath(__file__))
__path__ = [os.path.dirname(_HERE)]
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != _HERE]

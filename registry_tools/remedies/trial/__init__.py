"""What runs inside the user's processes during a trial. It needs only torch and the standard
library, and is loaded as a package of its own, since that Python need not have regtool."""

"""What runs in the user's Python: in a process of their program, or in a worker for scripts.

That interpreter has torch and need not have regtool, and it may be as old as torch allows. So this
is loaded as a package of its own, imports only torch and the standard library, and avoids newer
syntax.

`watching` serves `regtool run`, `trials` serves `fix`, and `worker` and `sweep` serve the corpus.
`drills` serves both `fix` and the corpus. `startup`, `warm`, `entering` and `layer` start a process
and contain it. The modules at the top are shared by all.
"""

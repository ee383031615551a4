"""Judgements on what scripts did: reproduced, fixed, a hint that works. And their records."""

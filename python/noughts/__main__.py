"""`python -m noughts` is the `noughts` command."""

from _noughts import main

raise SystemExit(main())

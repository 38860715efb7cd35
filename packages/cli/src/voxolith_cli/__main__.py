"""Runs the command as `python -m voxolith_cli`."""

from ._main import main

raise SystemExit(main())

"""Runs the command as `python -m voxolith_contract`."""

from ._command import main

raise SystemExit(main())

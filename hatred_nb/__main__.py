from hatred_nb.cli import main

raise SystemExit(main())

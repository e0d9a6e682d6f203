from roc_course.cli import main

raise SystemExit(main())

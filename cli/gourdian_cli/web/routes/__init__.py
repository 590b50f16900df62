"""The routes of each screen. They serve our own page, and are promised to no other program."""

"""What a page can ask for. These serve our own page, and are promised to no other program."""

"""Running a user's command so that it harms none of their files."""

"""What any command needs: errors, settings, the cache, git, files and annotations."""

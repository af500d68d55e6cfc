"""What is kept on this computer: the state database and the lock files."""

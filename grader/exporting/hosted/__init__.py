"""What an export runs on the platform that it was uploaded to."""

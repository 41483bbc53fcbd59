"""The one file that a host downloads, and can restore on this station or on a new one."""

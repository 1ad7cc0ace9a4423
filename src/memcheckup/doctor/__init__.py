"""What `memcheckup doctor` tries on a system."""

"""`memcheckup suite draft`: a first suite from a team's logs, for people to review."""

"""The replies that users were unhappy with, traced to what they had said and what was retrieved."""

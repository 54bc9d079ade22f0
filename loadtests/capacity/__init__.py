"""`make capacity`: how many players this machine carries, and what gives out first."""

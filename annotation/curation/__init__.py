"""What admins make of the terms. It shapes the queues and the evaluated list, and never a run or a vote."""

from django.dispatch import Signal

# Sent with `campaign`, `old` and `new` inside the change's transaction, so that the apps above
# this one can carry their stored dates over. `new` is None when the calendar is removed.
calendar_replaced = Signal()

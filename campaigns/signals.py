from django.dispatch import Signal

# Sent inside the transaction that replaces a calendar, so that the apps above this one can carry
# their stored dates over. Receivers get `campaign` and the fields of a `CalendarChange`, and
# return a sentence for each date that they could not keep as it was.
calendar_replaced = Signal()

from django.dispatch import Signal

# A recap was published, edited, withdrawn or removed. It is sent inside the write's transaction,
# with `campaign_id` and `chapter_id`. `queries.published` says how it now stands.
recap_changed = Signal()

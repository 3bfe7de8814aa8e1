from .inner import shown as shown  #: inner=pkg.inner shown=pkg.inner.shown
from .starred import *

__all__ = ["shown", "absent"]  #: shown=pkg.inner.shown absent=?
__all__ += ["listed"]  #: listed=pkg.starred.listed

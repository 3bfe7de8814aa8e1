from . import starred  #: starred=pkg.starred
from .starred import listed as renamed  #: listed=pkg.starred.listed renamed=pkg.starred.listed

def shown() -> None:
    starred.listed()  #: starred=pkg.starred listed=pkg.starred.listed
    renamed()  #: renamed=pkg.starred.listed

class HarborError(Exception):
    pass


class BerthTaken(HarborError):
    pass


class TideTooLow(HarborError, ValueError):
    pass

import harbor.schedule  # a cycle, on purpose


def call() -> None:
    print(harbor.schedule)

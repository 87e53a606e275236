from typing import final

@final
class Counter: ...

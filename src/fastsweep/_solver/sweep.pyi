from typing import final

@final
class Sweep: ...

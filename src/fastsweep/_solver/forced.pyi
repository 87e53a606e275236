from typing import final

@final
class Forced: ...

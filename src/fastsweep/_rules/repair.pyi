from typing import final

@final
class Repair: ...

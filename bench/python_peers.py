"""`updateBoard` in pure Python: as it is usually taught, and as fast as we could write it."""

from collections import deque


def textbook(board, click):
    """The usual solution: a list as the queue, and cells that are opened when they leave it."""
    rows, cols = len(board), len(board[0])
    row, col = click[0], click[1]
    if board[row][col] == "M":
        board[row][col] = "X"
        return board
    waiting = [(row, col)]
    while waiting:
        row, col = waiting.pop(0)
        if board[row][col] != "E":
            continue
        mines = 0
        # The usual solution builds this list anew for each cell, so this one does too.
        steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)]
        for down, across in steps:
            r, c = row + down, col + across
            if 0 <= r < rows and 0 <= c < cols and board[r][c] == "M":
                mines += 1
        board[row][col] = str(mines) if mines else "B"
        if not mines:
            for down, across in steps:
                r, c = row + down, col + across
                if 0 <= r < rows and 0 <= c < cols and board[r][c] == "E":
                    waiting.append((r, c))
    return board


def tuned_bfs(board, click):
    """Each cell is queued once, and its neighbours are read by slice."""
    row, col = click
    if board[row][col] != "E":
        if board[row][col] == "M":
            board[row][col] = "X"
        return board
    waiting = deque([(row, col)])
    board[row][col] = "B"
    while waiting:
        row, col = waiting.popleft()
        top, left = row - 1 if row else 0, col - 1 if col else 0
        lines = board[top : row + 2]
        block = []
        for line in lines:
            block += line[left : col + 2]
        if "M" in block:
            board[row][col] = "B12345678"[block.count("M")]
        elif "E" in block:
            columns = range(left, left + len(block) // len(lines))
            for r, line in enumerate(lines, top):
                for c in columns:
                    if line[c] == "E":
                        line[c] = "B"
                        waiting.append((r, c))
    return board

"""The viewer and the game's menu. Only `screen` touches a real terminal."""

import pigstation  # noqa: F401 (It sets OpenCV up, so it must be loaded first.)

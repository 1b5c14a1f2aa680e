c = get_config()  # noqa: F821

# At each login, add any lesson that is missing. A learner's work is never overwritten.
start = 'hoplib init ~/hoplib-course --no-solutions; exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", start, "sh"]
c.Spawner.default_url = "/lab/tree/hoplib-course/00_start_here.ipynb"

# A class logs in at the same moment, and shares the cores.
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}
c.Spawner.http_timeout = c.Spawner.start_timeout = 300

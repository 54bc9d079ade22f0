"""The locust users. Importing them patches the process with gevent."""

"""BLE: catching every exception."""

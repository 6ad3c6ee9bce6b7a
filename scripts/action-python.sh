# Runs Python for a step of the Action: action-python.sh PYTHON ARGUMENTS...
# In a `container:` job, setup-python's interpreter cannot find its own library.
if [[ $OSTYPE == linux* && $NEATEN_PYTHON == */bin/* ]]; then
    export LD_LIBRARY_PATH=${NEATEN_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
fi
# `-I` keeps the checked-out code off Python's path.
exec "${1:-python3}" -I -X utf8 "${@:2}"

"""The names that rules had in Ruff 0.15, and that comments and configs still use."""

FORMER_NAMES = dict(pair.split("=") for pair in """
    builtin-argument-shadowing=A002 builtin-lambda-argument-shadowing=A006
    missing-type-function-argument=ANN001 missing-type-args=ANN002
    missing-type-kwargs=ANN003 missing-return-type-undocumented-public-function=ANN201
    missing-return-type-private-function=ANN202
    missing-return-type-special-method=ANN204 missing-return-type-static-method=ANN205
    missing-return-type-class-method=ANN206 unused-function-argument=ARG001
    unused-method-argument=ARG002 unused-class-method-argument=ARG003
    unused-static-method-argument=ARG004 unused-lambda-argument=ARG005
    trio-sync-call=ASYNC105 blocking-path-method-in-async-function=ASYNC240
    strip-with-multi-characters=B005 mutable-argument-default=B006
    function-call-in-default-argument=B008 get-attr-with-constant=B009
    set-attr-with-constant=B010 assert-raises-exception=B017
    star-arg-unpacking-after-keyword-arg=B026 re-sub-positional-args=B034
    blind-except=BLE001 unnecessary-call-around-sorted=C413
    unnecessary-comprehension-in-call=C419 prohibited-trailing-comma=COM819
    blank-line-before-function=D201 blank-line-after-function=D202
    incorrect-blank-line-before-class=D203 incorrect-blank-line-after-class=D204
    missing-blank-line-after-summary=D205 under-indentation=D207 over-indentation=D208
    new-line-after-last-paragraph=D209 surrounding-whitespace=D210
    blank-line-before-class=D211 multi-line-summary-first-line=D212
    multi-line-summary-second-line=D213 overindented-section=D214
    overindented-section-underline=D215 triple-single-quotes=D300
    missing-trailing-period=D400 non-imperative-mood=D401 first-word-uncapitalized=D403
    non-capitalized-section-name=D405 missing-new-line-after-section-name=D406
    missing-dashed-underline-after-section=D407
    missing-section-underline-after-name=D408 mismatched-section-underline-length=D409
    no-blank-line-after-section=D410 no-blank-line-before-section=D411
    blank-lines-between-header-and-content=D412
    missing-blank-line-after-last-section=D413 missing-terminal-punctuation=D415
    missing-section-name-colon=D416 undocumented-param=D417
    raw-string-in-exception=EM101 dot-format-in-exception=EM103
    shebang-not-executable=EXE001 shebang-missing-executable-file=EXE002
    undefined-local-with-import-star=F403 undefined-local-with-import-star-usage=F405
    undefined-local-with-nested-import-star-usage=F406
    percent-format-invalid-format=F501 percent-format-extra-named-arguments=F504
    string-dot-format-invalid-format=F521 string-dot-format-extra-named-arguments=F522
    string-dot-format-extra-positional-arguments=F523
    string-dot-format-missing-arguments=F524 string-dot-format-mixing-automatic=F525
    boolean-type-hint-positional-argument=FBT001
    boolean-default-value-positional-argument=FBT002 static-join-to-f-string=FLY002
    if-exp-instead-of-or-operator=FURB110 f-string-number-format=FURB116
    logging-string-format=G001 logging-exc-info=G201
    f-string-in-get-text-func-call=INT001 format-in-get-text-func-call=INT002
    printf-in-get-text-func-call=INT003 invalid-get-logger-argument=LOG002
    log-exception-outside-except-handler=LOG004 exception-without-exc-info=LOG007
    undocumented-warn=LOG009 exc-info-outside-except-handler=LOG014
    invalid-class-name=N801 invalid-function-name=N802 invalid-argument-name=N803
    invalid-first-argument-name-for-class-method=N804
    invalid-first-argument-name-for-method=N805 camelcase-imported-as-lowercase=N813
    camelcase-imported-as-constant=N814 camelcase-imported-as-acronym=N817
    error-suffix-on-exception-name=N818 logging-too-many-args=PLE1205
    logging-too-few-args=PLE1206 invalid-envvar-value=PLE1507
    invalid-character-backspace=PLE2510 invalid-character-sub=PLE2512
    invalid-character-esc=PLE2513 invalid-character-nul=PLE2514
    invalid-character-zero-width-space=PLE2515 too-many-arguments=PLR0913
    too-many-positional-arguments=PLR0917 redefined-argument-from-local=PLR1704
    stop-iteration-return=PLR1708 assert-on-string-literal=PLW0129
    bad-staticmethod-argument=PLW0211 redefined-loop-name=PLW2901
    pytest-fixture-positional-args=PT002 pytest-fixture-param-without-value=PT019
    pytest-use-fixtures-without-parameters=PT026
    pytest-parameter-with-default-argument=PT028 unprefixed-type-param=PYI001
    unrecognized-version-info-check=PYI003 patch-version-comparison=PYI004
    wrong-tuple-length-version-comparison=PYI005 unrecognized-platform-check=PYI007
    unrecognized-platform-name=PYI008 typed-argument-default-in-stub=PYI011
    pass-in-class-body=PYI012 argument-default-in-stub=PYI014
    type-alias-without-annotation=PYI026 no-return-argument-annotation-in-stub=PYI050
    redundant-literal-union=PYI051 string-or-bytes-too-long=PYI053
    numeric-literal-too-long=PYI054 byte-string-usage=PYI057
    generator-return-from-iter-method=PYI058 superfluous-else-return=RET505
    superfluous-else-raise=RET506 superfluous-else-continue=RET507
    superfluous-else-break=RET508 mutable-dataclass-default=RUF008
    function-call-in-dataclass-default-argument=RUF009
    parenthesize-chained-operators=RUF021 useless-if-else=RUF034
    invalid-assert-message-literal-argument=RUF040 legacy-form-pytest-raises=RUF061
    unused-noqa=RUF100 redirected-noqa=RUF101 invalid-rule-code=RUF102 exec-builtin=S102
    hardcoded-password-func-arg=S106 hardcoded-password-default=S107
    suspicious-eval-usage=S307 suspicious-telnet-usage=S312
    suspicious-ftp-lib-usage=S321 hardcoded-sql-expression=S608
    if-else-block-instead-of-if-exp=SIM108 enumerate-for-loop=SIM113
    if-with-same-arms=SIM114 open-file-with-context-handler=SIM115
    if-expr-with-twisted-arms=SIM212 p-print=T203 runtime-cast-value=TC006
    raise-vanilla-class=TRY002 raise-vanilla-args=TRY003
    error-instead-of-exception=TRY400 verbose-log-message=TRY401
    super-call-with-parameters=UP008 lru-cache-without-parameters=UP011
    convert-typed-dict-functional-to-class=UP013
    convert-named-tuple-functional-to-class=UP014 native-literals=UP018
    replace-universal-newlines=UP021 replace-stdout-stderr=UP022 format-literals=UP030
    f-string=UP032 replace-str-enum=UP042 unnecessary-default-type-args=UP043
    """.split())

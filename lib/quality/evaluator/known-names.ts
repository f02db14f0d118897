const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Shell words, system utilities and the language runtimes that a skill's subject implies. */
export const COMMON_COMMANDS =
  words(`alias apk apt apt-get awk base64 basename bash bc break brew bun bundle cargo case cat
  cd chmod chown clear cmake cmp column comm command continue cp crontab curl cut date dd declare deno df diff dig dir dirname
  dnf do docker done dotnet du echo elif else env esac eval exec exit export false fi file find for free function gcc gem git go
  gradle grep gunzip gzip head history hostname id if java kill less let ln local ls lsof make man md5sum mkdir mkfs mktemp more
  mount mv mvn nc netstat node nohup npm npx open openssl paste perl php ping pip pip3 pkill pnpm popd powershell printenv printf ps
  pushd pwd pwsh python python3 read readonly realpath return rm rmdir rsync ruby scp sed seq set sh sha256sum shasum shift shred
  sleep sort source ssh ssh-keygen stat sudo systemctl tail tar tee test then time timeout top touch tr trap tree true type
  ulimit umask uname uniq unset until unzip uv wait watch wc wget which while whoami xargs xxd yarn yum zip zsh
  builtin disown getopts hash mapfile readarray readlink shopt typeset aws az gcloud gh helm jq kubectl ldd nix-env nm rg skip strings`);

export const PYTHON_LIBRARY =
  words(`__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2
  calendar cmath cmd codecs collections colorsys concurrent configparser contextlib contextvars copy cProfile csv ctypes curses
  dataclasses datetime decimal difflib dis doctest email enum errno fcntl filecmp fileinput fnmatch fractions ftplib functools gc
  getopt getpass gettext glob graphlib gzip hashlib heapq hmac html http imaplib importlib inspect io ipaddress itertools json
  keyword locale logging lzma marshal math mimetypes mmap multiprocessing numbers operator os pathlib pdb pickle pkgutil platform
  plistlib posixpath pprint pstats pty pwd queue random re resource runpy sched secrets select selectors shelve shlex shutil signal
  site smtplib socket socketserver sqlite3 ssl stat statistics string struct subprocess sys sysconfig tarfile tempfile termios
  textwrap threading time timeit tkinter token tokenize tomllib traceback tracemalloc tty types typing unicodedata unittest urllib
  uuid venv warnings wave weakref webbrowser winreg xml zipfile zlib zoneinfo
  compileall cgi dbm faulthandler grp ntpath msvcrt optparse posix py_compile readline reprlib syslog winsound wsgiref xmlrpc zipapp`);

/** Modules that are installed under another name. */
export const PACKAGE_OF_MODULE = new Map(
  Object.entries({
    pil: "pillow",
    cv2: "opencv",
    yaml: "pyyaml",
    sklearn: "scikit",
    skimage: "scikit",
    bs4: "beautifulsoup4",
    fitz: "pymupdf",
    bio: "biopython",
    torch: "pytorch",
    jwt: "pyjwt",
  }),
);

export const AMBIENT_VARIABLES =
  /^(?:HOME|PATH|PWD|OLDPWD|USER\w*|SHELL|TMPDIR|TEMP|TMP|LANG|TERM|EDITOR|RANDOM|PPID|BASHPID|SHLVL|FUNCNAME|COLUMNS|LINES|LOGNAME|DISPLAY|PAGER|VISUAL|CC|CXX|(?:C|CXX|LD)FLAGS|LC_\w+|SECONDS|LINENO|OSTYPE|HOSTNAME|E?UID|IFS|REPLY|OPT(?:ARG|IND)|PIPESTATUS|ARGUMENTS|CI|DEBUG|NO_COLOR|NODE_ENV|PYTHONPATH|(?:LOCAL)?APPDATA|(?:BASH|XDG|CLAUDE|CODEX|RUNNER|SKILL)_\w+|GITHUB_(?!TOKEN)\w+)$/;

/** The built-in tools of the common agents, in lower case without separators. */
export const AGENT_TOOLS =
  words(`agent applypatch askuser askuserquestion bash bashoutput browser codebase computer create
  createfile delete edit editfile editfiles enterplanmode execute exitplanmode fetch glob grep killbash killshell list listdir ls
  lsp monitor multiedit notebookedit notebookread powershell python read readfile runcommands runinterminal runshellcommand search
  sendmessage shell skill slashcommand strreplace task taskcreate taskget tasklist taskoutput taskstop taskupdate teamcreate
  teamdelete terminal todo todoread todowrite toolsearch updateplan view viewimage web webfetch websearch workflow write writefile
  artifact croncreate crondelete cronlist enterworktree exitworktree schedulewakeup`);

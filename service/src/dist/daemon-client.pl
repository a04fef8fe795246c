# The launcher's end of the daemon; Protocol.java has the protocol. On Linux it loads no large module, to start in 2 ms.
#   daemon-client.pl run FOLDER LAUNCHER WORD...   hands the words to the daemon in FOLDER, or else back to LAUNCHER
#   daemon-client.pl detach LAUNCHER WORD...       runs them in a session of their own, to be the daemon
use strict;

my $SECONDS_TO_ANSWER = 3;
my $SECONDS_TO_CLEAN_UP = 2;
my $SECONDS_TO_PING = 2;
my $MOST_PINGS = 10;
my %SIGNALS = (HUP => 1, INT => 2, TERM => 15);

my $socket;

# What a process has only one of. The daemon serves a client only if theirs are the same.
sub terms {
    my $limits;
    my @file_size = open($limits, '<', '/proc/self/limits') ? grep(/^Max file size/, <$limits>) : ();
    return unpack 'H*', join "\n", umask, $), (stat '/')[0, 1], scalar readlink('/proc/self/ns/mnt'), @file_size,
        map { "$ENV{$_}" } qw(GISEL_JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS);
}

sub write_all {
    my ($handle, $bytes) = @_;
    for (my $done = 0; $done < length $$bytes;) {
        $done += syswrite($handle, $$bytes, length($$bytes) - $done, $done) // return 0;
    }
    return 1;
}

sub send_frame {
    my ($kind, $bytes) = @_;
    write_all($socket, \pack('a N/a*', $kind, $bytes // ''));
}

# Waits until the daemon has spoken, or else $other can be read. A daemon that answers no ping has stalled.
sub await_daemon {
    my ($other) = @_;
    my $wanted = '';
    vec($wanted, fileno $_, 1) = 1 for $socket, $other // ();
    for (1 .. $MOST_PINGS) {
        my $ready = $wanted;
        return vec($ready, fileno $socket, 1) if select($ready, undef, undef, $SECONDS_TO_PING) > 0;
        send_frame('P');
    }
    die "does not answer\n";
}

sub read_exactly {
    my ($into, $length) = @_;
    $$into = '';
    while (length $$into < $length) {
        await_daemon();
        sysread($socket, $$into, $length - length $$into, length $$into) or die "has ended\n";
    }
}

sub receive_frame {
    my ($into) = @_;
    read_exactly($into, 5);
    my ($kind, $length) = unpack 'a N', $$into;
    read_exactly($into, $length);
    return $kind;
}

# A socket's address is too short for a whole path, so this connects from within the daemon's folder.
sub connect_in {
    my ($folder) = @_;
    my ($family, $type, $address) = (1, 1, pack('S Z*', 1, 'socket'));
    if ($^O ne 'linux') {
        require Socket;
        ($family, $type, $address) = (Socket::AF_UNIX(), Socket::SOCK_STREAM(), Socket::pack_sockaddr_un('socket'));
    }
    # With a standard stream closed, the socket would take its place.
    return socket($socket, $family, $type, 0) && fileno $socket > 2 && chdir($folder) && -O 'socket'
        && connect($socket, $address);
}

sub is_accepted {
    my ($folder, @words) = @_;
    local $SIG{ALRM} = sub { die "does not answer\n" };
    alarm $SECONDS_TO_ANSWER;
    my $terminal = (-t STDIN && -t STDOUT) ? 1 : 0;
    my $accepted = eval {
        connect_in($folder) or return;
        send_frame('R', join "\0", terms(), $ENV{PWD}, $terminal, scalar @words, @words, %ENV) or return;
        my $kind;
        alarm 0 while ($kind = receive_frame(\my $nothing)) eq 'P';
        $kind eq 'A';
    };
    alarm 0;
    return $accepted;
}

# The daemon closes its end once the command has removed what it had half written.
sub leave {
    my ($signal) = @_;
    $SIG{ALRM} = sub { exit 128 + $SIGNALS{$signal} };
    alarm $SECONDS_TO_CLEAN_UP;
    shutdown $socket, 1;
    1 while sysread $socket, my $unwanted, 1 << 16;
    exit 128 + $SIGNALS{$signal};
}

sub answer {
    my ($succeeded, $bytes) = @_;
    $succeeded ? send_frame('K', $bytes) : send_frame('F', "$!");
}

sub follow_daemon {
    my ($bytes, $to_read);
    send_frame('K');
    while (1) {
        if ($to_read && !await_daemon(\*STDIN)) {
            answer(defined sysread(STDIN, $bytes, $to_read), $bytes);
            $to_read = 0;
        }
        my $kind = receive_frame(\$bytes);
        return $bytes if $kind eq 'X';
        $to_read = unpack 'N', $bytes if $kind eq 'I';
        answer(write_all($kind eq 'O' ? \*STDOUT : \*STDERR, \$bytes)) if $kind eq 'O' || $kind eq 'E';
    }
}

sub run {
    my ($folder, $launcher, @words) = @_;
    binmode $_ for *STDIN, *STDOUT, *STDERR;
    # Unlike an ignored signal, a handler does not pass to another program.
    $SIG{PIPE} = sub { };
    if (opendir my $here, '.') {
        if (is_accepted($folder, @words)) {
            $SIG{$_} = \&leave for grep { $SIG{$_} ne 'IGNORE' } keys %SIGNALS;
            my $status = eval { follow_daemon() };
            print STDERR "gisel: error: the daemon $@hint: run the command again\n" if !defined $status;
            exit($status // 1);
        }
        chdir $here or die "gisel: error: cannot return to $ENV{PWD}: $!\n";
    }
    $ENV{GISEL_DAEMON} = 'off';
    exec '/bin/sh', $launcher, @words;
}

sub detach {
    require POSIX;
    POSIX::setsid();
    @ENV{qw(GISEL_DAEMON GISEL_DAEMON_TERMS)} = ('off', terms());
    $SIG{TERM} = 'DEFAULT';
    exec '/bin/sh', @_;
}

shift(@ARGV) eq 'run' ? run(@ARGV) : detach(@ARGV);
die "gisel: error: cannot run /bin/sh: $!\n";

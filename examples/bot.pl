#!/usr/bin/env perl
# A bot for either game: gourdian match "exec:command=perl examples/bot.pl" random
# It harvests, plants, plays and keeps its cards when it can, and chooses among such moves at random.
use strict;
use warnings;
use JSON::PP;

$| = 1;    # send each answer at once

while (my $line = <STDIN>) {
    my $message = decode_json($line);
    srand($message->{new_game}{seed}) if $message->{new_game};
    next unless $message->{moves};

    my @moves = @{ $message->{moves} };
    my @liked = grep { /^(harvest|plant|play|keep)/ } @moves;
    @moves = @liked if @liked;
    print encode_json({ id => $message->{id}, move => $moves[ rand @moves ] }), "\n";
}

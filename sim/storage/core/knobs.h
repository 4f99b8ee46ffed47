#pragma once

#include "sim/hooks/knob.h"
#include "sim/hooks/probe.h"

/// The limits of the stores and of their clients.
namespace revenant::sim::store_knobs {

inline Catalog<Knob> all;

inline const Knob part_size{all,
                            {.name = "s3.min_part_size",
                             .unit = KnobUnit::bytes,
                             .standard = 5 * kMebibyte,
                             .least = 1,
                             .swarm = {64, 256},
                             .meaning = "Smallest part of a multipart upload, except the last."}};

inline const Knob list_page{all,
                            {.name = "store.list_page",
                             .standard = 1000,
                             .least = 1,
                             .swarm = {1, 3, 8},
                             .meaning = "Most entries in one page of a listing."}};

inline const Knob delete_batch{all,
                               {.name = "s3.delete_batch",
                                .standard = 1000,
                                .least = 1,
                                .swarm = {2},
                                .meaning = "Most keys in one batch delete."}};

inline const Knob repeated_completion_succeeds{
    all,
    {.name = "s3.repeated_completion_succeeds",
     .unit = KnobUnit::on_off,
     .standard = 1,
     .swarm = {0},
     .meaning = "Whether completing an upload again succeeds, or finds no such upload."}};

inline const Knob pending_upload_loses{
    all,
    {.name = "s3.pending_upload_loses",
     .unit = KnobUnit::on_off,
     .standard = 0,
     .most = 1,
     .swarm = {1},
     .meaning =
         "Whether a write or delete of a key wins over the uploads to it that began before."}};

inline const Knob read_size{all,
                            {.name = "store.read_size",
                             .unit = KnobUnit::bytes,
                             .standard = 8 * kMebibyte,
                             .least = 1,
                             .most = 64 * kMebibyte,
                             .swarm = {1024, 16384},
                             .meaning = "Most bytes that a client asks for in one read."}};

inline const Knob tries{all,
                        {.name = "store.tries",
                         .standard = 5,
                         .least = 1,
                         .most = 8,
                         .meaning = "How often a client sends a request before it gives up."}};

inline const Knob throttled_tries{
    all,
    {.name = "store.throttled_tries",
     .standard = 20,
     .least = 1,
     .most = 100,
     .swarm = {5},
     .meaning = "The same for a request that is throttled, which uses none of its other tries."}};

inline const Knob repeated_abort_succeeds{
    all,
    {.name = "s3.repeated_abort_succeeds",
     .unit = KnobUnit::on_off,
     .standard = 1,
     .swarm = {0},
     .one_seed_in = 4,
     .meaning = "Whether aborting an upload that has ended succeeds, or finds no such upload."}};

inline const Knob writes_per_second{
    all,
    {.name = "s3.writes_per_second",
     .standard = 3500,
     .least = 1,
     .meaning = "Most writes to the keys of one directory in a second; the rest are throttled."}};

inline const Knob reads_per_second{all,
                                   {.name = "s3.reads_per_second",
                                    .standard = 5500,
                                    .least = 1,
                                    .meaning = "The same for reads and listings."}};

inline const Knob stale_share{
    all,
    {.name = "s3.stale_share",
     .unit = KnobUnit::fraction,
     .standard = kWhole,
     .most = kWhole,
     .swarm = {kWhole / 2},
     .meaning =
         "On s3-eventual, the share of reads and listings that miss a change while it lags."}};

inline const Knob disk_size{all,
                            {.name = "disk.size",
                             .unit = KnobUnit::bytes,
                             .standard = 100 * kMebibyte * 1024,
                             .meaning = "What the files on a host's local disk may hold."}};

inline const Knob scale{
    all,
    {.name = "scale",
     .standard = 1,
     .least = 1,
     .most = 10'000'000,
     .meaning = "Each row and byte of a table stands for so many, in time and in cost."}};

}  // namespace revenant::sim::store_knobs

// The bodies of ownership.hpp that read and write a value in which several steps have a hand.
#pragma once

#include <ez/core/raised.hpp>
#include <ez/detail/write/rivals.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY bool is_contested(const scheduler_state& world, const place_step& s) noexcept {
    return world.addresses.any_over(s);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY bool shares_sequence(const step_context& at, const writer_step& s) noexcept {
    bool found = false;
    at.world.addresses.each_over(s.range(), [&](const address_entry& other) {
        const auto* rival = other.is_channel == 0 ? static_cast<const place_step*>(&other) : nullptr;
        found = found || rival == nullptr || (rival != &s && &root_around(*rival->parent) == &at.root);
    });
    return found;
}

/// Whether a step within `t` that comes before `until` writes any of `range`. `passed` is set on reaching that.
inline bool writes_before(const track& t, const step& until, byte_range range, bool& passed) noexcept {
    for (const step* s = t.first(); s != nullptr && !passed; s = t.after(*s)) {
        passed = s == &until;
        if (!passed && s->kind == step_kind::value && static_cast<const place_step*>(s)->range().overlaps(range))
            return true;
        if (!passed && s->is_group() && writes_before(*static_cast<const group*>(s), until, range, passed)) return true;
    }
    return false;
}

EZ_DETAIL_BODY bool is_written_earlier(scheduler_state& world, const writer_step& s) noexcept {
    world.has_from_to = true;
    bool passed = false;
    return writes_before(owner_of(*s.parent).body(), s, s.range(), passed);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void yield_starts(scheduler_state& world, group& added) {
    sequence_state& owner = owner_of(*added.parent);
    as_call(world, [&] {
        borrowed<step*> hidden{world.step_stack};
        each_within(added, [&](step& s) {
            if (s.kind != step_kind::value || !s.is.filed || s.is.touched) return;
            // One that shares its value with no step that waits has no rival within the group.
            bool passed = false;
            if (writes_before(owner.body(), s.is.shared ? s : added, static_cast<place_step&>(s).range(), passed))
                hidden.push(&s);
        });
        for (std::size_t i = hidden.size(); i > 0 && owner.live; --i)
            static_cast<writer_step*>(hidden[i - 1])->hide_start(world);
    });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_unbound_rivals(scheduler_state& world, byte_range range) {
    for (bool again = true; again;) {
        borrowed<step*> bound{world.step_stack};
        world.addresses.each_over(range, [&](address_entry& other) {
            // One offset whose object lives shows that it does for all.
            step* s = other.is_channel != 0 ? static_cast<channel_user*>(static_cast<channel&>(other).users.next)->who
                                            : &static_cast<place_step&>(other);
            if (root_around(*s->parent).bound) bound.push(s);
        });
        again = false;
        for (std::size_t i = 0; i < bound.size(); ++i)
            again = (owner_of(*bound[i]->parent).live && end_unbound(world, *bound[i]->parent)) || again;
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void read_under(scheduler_state& world, const sequence_state* root,
                                                  const place_step* reader, const value_view& found) {
    each_channel_in(world, found, [](channel& moved, void* part) { moved.read_base(part); });
    each_writer_over(world, found.range, reader, [&](writer_step& other) {
        if (other.state != phase::active) return;
        const rival seen = rival_at_instant(world, root, other);
        if (!seen.drawn) other.copy_value(world, seen.now, found);
    });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void read_followed(scheduler_state& world, const place_step& reader,
                                                     const value_view& found) {
    // What is followed may follow in turn, without end.
    if (world.following) return;
    const raised mark{world.following};
    const sequence_state& root = root_around(*reader.parent);
    each_writer_over(world, found.range, &reader, [&](writer_step& other) {
        const sequence_state& leader = root_around(*other.parent);
        if (other.state != phase::active ||
            (&leader != &root && world.present(leader) == world.instant(leader.clock())))
            return;
        const rival seen = rival_at_instant(world, root.driven ? &root : nullptr, other);
        if (seen.drawn) return;
        other.copy_value(world, seen.now, found);
        each_channel_in(world, found, [&](const channel& moved, void* part) {
            if (owns(world, other, moved.address)) moved.add_offsets_to(part);
        });
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY bool read_rest(scheduler_state& world, const sequence_state* root,
                                             const place_step* reader, const value_view& rest) {
    const bool for_from = reader == nullptr;
    bool any = !for_from && world.note_count > 0 && read_notes(*reader->parent, false, rest);
    // On a yoyo's way back, the steps within it get their value back by themselves.
    const group* yoyo = for_from ? nullptr : position_in_loops(*reader).even_yoyo;
    // One that waits to come back does so after the present owner.
    for (const bool active : {true, false}) {
        each_writer_over(world, rest.range, reader, [&](writer_step& other) {
            if ((other.state == phase::active) != active) return;
            const bool own = &root_around(*other.parent) == root;
            if (active ? (own && lies_within(other, yoyo)) || rival_at_instant(world, root, other).newer
                       : !for_from && (own || !other.is.touched))
                return;
            any = other.copy_rest(world, for_from || !active, rest) || any;
        });
    }
    return any;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void read_motion(step_context& at, const writer_step& spring, part_motion* parts,
                                                   std::size_t count) {
    const double own_rate = abs_of(at.root.velocity() * time_in(*spring.parent, 0).rate);
    const std::uint32_t unit = spring.type().unit;
    if (at.world.note_count > 0 && own_rate != 0) read_noted_motion(spring, own_rate, parts, count);
    each_writer_over(at.world, spring.range(), &spring, [&](writer_step& other) {
        if (other.state != phase::active || own_rate == 0 || other.type().unit != unit) return;
        const rival seen = rival_at_instant(at.world, &at.root, other);
        each_unit_over(other, spring.range(), [&](std::size_t part, byte_range bytes) {
            const auto index = static_cast<std::size_t>((bytes.begin - spring.address) / unit);
            if (seen.newer || index >= count || !other.is.filed || !owns(at.world, other, bytes.begin)) return;
            const part_motion motion = other.motion_of(at.world, part, seen.now);
            parts[index] = {seen.drawn ? 0 : motion.remainder, motion.velocity * seen.rate / own_rate};
        });
    });
}

inline void add_additions(const writer_memory* memory, const value_view& value) {
    for (const address_entry* added = memory != nullptr ? memory->additions : nullptr; added != nullptr;
         added = added->chained)
        static_cast<const channel*>(added)->add_offsets_to(value.at(added->address));
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void copy_owned(scheduler_state& world, const writer_step& s, const value_view& own,
                                                  const value_view& into) {
    // Its curve may have moved an `animated` value.
    if (!own.range.overlaps(into.range)) return;
    add_additions(find_memory(world, s), own);
    if (!own.type->plain || !into.type->plain) {
        if (own.type == into.type && own.range.begin == into.range.begin) own.type->assign(into.copy, own.copy);
        return;
    }
    const auto copy = [&](byte_range bytes) {
        std::memcpy(into.at(bytes.begin), own.at(bytes.begin), static_cast<std::size_t>(bytes.end - bytes.begin));
    };
    if (!s.is.shared && !s.is.lost)
        return copy({max_of(own.range.begin, into.range.begin), min_of(own.range.end, into.range.end)});
    each_unit_over(s, into.range, [&](std::size_t /*index*/, byte_range bytes) {
        if (s.state != phase::active || owns(world, s, bytes.begin)) copy(bytes);
    });
}

EZ_DETAIL_BODY void keep_lost_parts(const scheduler_state& world, const writer_step& s, const value_view& value,
                                    const value_view& present) {
    const writer_memory& memory = *find_memory(world, s);
    each_unit_over(s, s.range(), [&](std::size_t i, byte_range bytes) {
        if (memory.takers != nullptr && memory.takers[i].by != nullptr)
            std::memcpy(value.at(bytes.begin), present.at(bytes.begin),
                        static_cast<std::size_t>(bytes.end - bytes.begin));
    });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool add_offsets(scheduler_state& world, const writer_step& s,
                                                   const value_view& value) {
    if (s.is.remembers) add_additions(find_memory(world, s), value);
    bool any = false;
    each_channel_in(world, value, [&](channel& moved, void* part) EZ_DETAIL_INLINE_LAMBDA {
        if (s.is.remembers && !owns(world, s, moved.address)) return;
        moved.write_base(part);
        any = true;
    });
    return any;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void note_shown(const scheduler_state& world, const value_view& shown) {
    each_channel_in(world, shown, [](channel& moved, void* part) { moved.note_shown(part); });
}

EZ_DETAIL_BODY writer_step* owner_at(const scheduler_state& world, std::uint64_t address) noexcept {
    writer_step* found = nullptr;
    world.addresses.each_over({address, address + 1}, [&](address_entry& other) {
        auto* writer = other.is_channel == 0 ? static_cast<writer_step*>(&other) : nullptr;
        if (writer != nullptr && writer->state == phase::active && owns(world, *writer, address)) found = writer;
    });
    return found;
}

EZ_DETAIL_BODY void each_writing_sequence(const scheduler_state& world, byte_range range,
                                          function_ref<const handle&> fn) {
    const auto tell = [&](const step& s) {
        if (const sequence_state& owner = owner_of(*s.parent); owner.live) fn(world.handles.handle_of(owner));
    };
    world.addresses.each_over(range, [&](address_entry& other) {
        if (other.is_channel != 0) return;
        const auto& writer = static_cast<writer_step&>(other);
        bool owns_any = false;
        each_unit_over(writer, range, [&](std::size_t /*index*/, byte_range bytes) {
            owns_any = owns_any || owns(world, writer, bytes.begin);
        });
        if (owns_any && writer.state == phase::active) tell(writer);
    });
    world.addresses.each_over(range, [&](address_entry& other) {
        const ring* users = other.is_channel != 0 ? &static_cast<channel&>(other).users : nullptr;
        for (const ring* link = users != nullptr ? users->next : nullptr; link != users; link = link->next)
            tell(*static_cast<const channel_user*>(link)->who);
    });
}

EZ_DETAIL_BODY writer_step* owner_of_channel(const scheduler_state& world, const channel& moved) noexcept {
    writer_step* writer = owner_at(world, moved.address);
    const bool holds =
        writer != nullptr && value_view{writer->range(), nullptr, &writer->type()}.holds(moved.range(), *moved.type);
    return holds ? writer : nullptr;
}

EZ_DETAIL_BODY void mark_shared(scheduler_state& world, byte_range range) {
    world.addresses.each_over(range, [&](address_entry& other) {
        if (other.is_channel != 0) return;
        auto& writer = static_cast<writer_step&>(other);
        if (writer.is.batched && !writer.is.shared) world.batched.take_out_of_arrays(writer);
        writer.is.shared = true;
    });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail

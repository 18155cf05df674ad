// A snapshot is a copy of a scheduler's memory, which is put back at the same addresses. The rest of this file is about
// what reaches out of that memory: objects that lie apart, values with a destructor, scopes, `animated` values and
// groups.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

class snapshot_state : public apart_node {
public:
    explicit snapshot_state(scheduler_state& world) noexcept
        : world_(world),
          nodes_(memory()),
          links_(memory()),
          cells_(memory()),
          scopes_(memory()),
          groups_(memory()),
          old_nodes_(memory()) {
        ++world_.snapshots;
    }

    snapshot_state(const snapshot_state&) = delete;
    snapshot_state& operator=(const snapshot_state&) = delete;

    ~snapshot_state() {
        let_go();
        release_old_nodes();
        --world_.snapshots;
        world_.memory.source().deallocate(image_, capacity_);
    }

    /// Why a scheduler can be neither saved nor restored now, or null.
    [[nodiscard]] static const char* obstacle(const scheduler_state& world) noexcept {
        if (world.depth > 0)
            return "it was called from a callback of the same scheduler, so nothing changes. Call it from the game "
                   "loop.";
        bool has_task = false;
        world.handles.each([&](const sequence_state& s) {
            has_task =
                has_task || (s.side != nullptr && (s.side->gate != nullptr || s.side->resumes || s.is_awaited()));
        });
        return has_task ? "a task is alive, and a coroutine cannot be rolled back, so nothing changes. Run tasks on "
                          "another scheduler."
                        : nullptr;
    }

    [[nodiscard]] bool is_whole() const noexcept { return is_whole_; }

    /// It may be taken again. Closures that only it held are destroyed last, since that runs the user's code.
    void take() {
        as_call(world_, [] {});
        let_go();
        const std::size_t size = sizeof(playing_parts) + world_.memory.image_size();
        if (size > capacity_) {
            world_.memory.source().deallocate(std::exchange(image_, nullptr), std::exchange(capacity_, 0));
            image_ = static_cast<char*>(world_.memory.source().allocate(size + size / 4));
            capacity_ = size + size / 4;
        }
        hold_nodes();
        copy_cells();
        watch_scopes();
        for (std::uint32_t number = 0; number < world_.clocks.group_count(); ++number) {
            if (world_.clocks.group(number).users == 0) continue;
            groups_.push(world_.clocks.save(number));
            world_.clocks.retain(number);
        }
        std::memcpy(image_, static_cast<const void*>(static_cast<playing_parts*>(&world_)), sizeof(playing_parts));
        world_.memory.save(image_ + sizeof(playing_parts));
        is_whole_ = true;
        as_call(world_, [this] { release_old_nodes(); });
    }

    void restore() {
        ring dropped;
        leave_present(dropped);
        const std::uint32_t latest = world_.handles.newest();
        std::memcpy(static_cast<void*>(static_cast<playing_parts*>(&world_)), image_, sizeof(playing_parts));
        world_.memory.load(image_ + sizeof(playing_parts));
        world_.handles.pass_over(latest);
        world_.handles.each([this](const sequence_state& s) { world_.clocks.retain(s.time_group()); });
        bool lost_comfort = false;
        for (const clock_set::saved_group& group : groups_) {
            world_.clocks.load(group);
            lost_comfort = lost_comfort || world_.clocks.group(group.number).abandoned;
        }
        for (apart_node* node : nodes_) world_.apart.held.push_back(*node);
        bool any_mistaken = false;
        for (const saved_link& saved : links_) {
            rejoin(saved);
            any_mistaken = any_mistaken || saved.is_mistaken();
        }
        for (const saved_scope* scope : scopes_) rejoin(*scope);
        // Its bytes are those of a value that is long gone.
        for (const saved_cell& cell : cells_) std::memset(cell.own, 0, cell.type->size - sizeof(cell_link));
        // From here on, the user's code may run.
        as_call(world_, [&] {
            world_.attempt([&] {
                for (const saved_cell& cell : cells_) put(*cell.type, cell.own, cell.copy);
            });
            stop_together(world_, [this] { end_orphans(); });
            while (!dropped.alone()) release(static_cast<apart_node&>(*dropped.next));
            if (lost_comfort) refit_all(world_);
            if (any_mistaken)
                report(&world_, errc::bad_snapshot, "restore()",
                       "an animated value has moved since the snapshot and was then assigned over, so it may be "
                       "another object's now, and its sequences stay dead. Keep such objects at fixed addresses, or "
                       "use a lookup.");
        });
    }

    std::uint32_t users = 1;  ///< The copies of its `scheduler_snapshot`.

private:
    struct saved_link {
        /// The game has put an object back where this value has moved to, which after an erase or a sort is another
        /// one.
        [[nodiscard]] bool is_mistaken() const noexcept {
            return link->has_value() && link->replacements != replacements && link->replaced_at != moved;
        }

        record_link* link;
        record* known;
        std::uint64_t moved;
        std::uint32_t replacements;
    };

    struct saved_cell {
        void* own;
        void* copy;
        const value_type* type;
    };

    struct saved_scope {
        [[nodiscard]] bool is_there() const noexcept { return watcher.previous != nullptr; }

        value_link watcher;
        scope_list* list = nullptr;
        ring* first = nullptr;
        ring* last = nullptr;
    };

    [[nodiscard]] pool& memory() const noexcept { return world_.apart.memory; }

    /// The list of a scope whose first member this is, or null.
    [[nodiscard]] static scope_list* list_led_by(const sequence_state& s) noexcept {
        if (s.side == nullptr || s.side->scope.alone()) return nullptr;
        auto* before = static_cast<sequence_link*>(s.side->scope.previous);
        return before->member == nullptr ? static_cast<scope_list*>(before) : nullptr;
    }

    void hold_nodes() {
        for (ring* one = world_.apart.held.next; one != &world_.apart.held; one = one->next) {
            nodes_.push(static_cast<apart_node*>(one));
            ++nodes_.back()->snapshots;
        }
        for (ring* one = world_.apart.links.next; one != &world_.apart.links; one = one->next) {
            auto* link = static_cast<record_link*>(one);
            links_.push({link, link->known, link->moved, link->replacements});
            ++link->snapshots;
        }
    }

    void copy_cells() {
        for (cell_link* link = world_.memory.owning_cells(); link != nullptr; link = link->next) {
            const value_type& type = *link->type;
            if (!type.is_filled(cell_of(*link))) continue;
            cells_.make_room();
            cells_.push({cell_of(*link), make_cell(memory(), type), &type});
            put(type, cells_.back().copy, cells_.back().own);
        }
    }

    void watch_scopes() {
        world_.handles.each([this](const sequence_state& s) {
            scope_list* list = list_led_by(s);
            if (list == nullptr) return;
            scopes_.make_room();
            saved_scope& saved = *memory().make<saved_scope>();
            scopes_.push(&saved);
            saved.watcher.insert_at(list->watchers);
            saved.list = list;
            saved.first = list->next;
            saved.last = list->previous;
        });
    }

    /// Gives up all that it holds, but leaves the nodes to `release_old_nodes`.
    void let_go() noexcept {
        is_whole_ = false;
        release_old_nodes();
        nodes_.swap(old_nodes_);
        while (!links_.empty()) let_go_of(*links_.pop().link);
        for (const saved_cell& cell : cells_) free_cell(memory(), *cell.type, cell.copy);
        cells_.truncate(0);
        while (!scopes_.empty()) memory().destroy(scopes_.pop());
        while (!groups_.empty()) world_.clocks.release(groups_.pop().number);
    }

    void release_old_nodes() noexcept {
        while (!old_nodes_.empty()) let_go_of(*old_nodes_.pop());
    }

    /// Cuts all that leads into the memory that is about to be written over. What it held goes into `dropped`.
    void leave_present(ring& dropped) noexcept {
        world_.handles.each([this](const sequence_state& s) {
            world_.clocks.release(s.time_group());
            if (scope_list* list = list_led_by(s)) list->next = list->previous = list;
        });
        for (cell_link* link = world_.memory.owning_cells(); link != nullptr; link = link->next)
            link->type->clear(cell_of(*link));
        while (!world_.apart.held.alone()) dropped.push_back(*world_.apart.held.next);
        while (!world_.apart.links.alone()) release_link(static_cast<record_link&>(*world_.apart.links.next));
    }

    void rejoin(const saved_link& saved) noexcept {
        world_.apart.links.push_back(*saved.link);
        saved.link->known = saved.known;
        if (saved.link->moved != saved.moved) move_record(world_.values, *saved.known, saved.link->moved - saved.moved);
    }

    /// The members of a scope that is gone, or that now spawns on another scheduler, go into `orphans_`.
    void rejoin(const saved_scope& saved) noexcept {
        ring& list = saved.is_there() && saved.list->alone() ? static_cast<ring&>(*saved.list) : orphans_;
        saved.first->previous = list.previous;
        saved.last->next = &list;
        list.previous->next = saved.first;
        list.previous = saved.last;
    }

    /// Ends the sequences whose scopes or `animated` values have been destroyed since, as that did.
    void end_orphans() noexcept {
        for (const saved_link& saved : links_) {
            if ((!saved.link->has_value() || saved.is_mistaken()) && saved.link->known != nullptr)
                drop_motions_of(world_, *saved.link->known);
        }
        while (!orphans_.alone()) {
            auto& link = static_cast<sequence_link&>(*orphans_.next);
            link.unlink();
            stop(world_, *link.member, ending::destroyed);
        }
    }

    scheduler_state& world_;
    char* image_ = nullptr;
    std::size_t capacity_ = 0;
    buffer<apart_node*> nodes_;
    buffer<saved_link> links_;
    buffer<saved_cell> cells_;
    buffer<saved_scope*> scopes_;
    buffer<clock_set::saved_group> groups_;
    buffer<apart_node*> old_nodes_;
    ring orphans_;
    bool is_whole_ = false;  ///< If memory ran out while it was taken, it is not.
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
